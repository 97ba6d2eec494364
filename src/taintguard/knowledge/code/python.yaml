# Python's built-in names, standard library and well-known packages. A standard module that is not
# here is unknown. Any other module is project code.

aliases:
  builtins: <global-object>
  __builtins__: <global-object>
  __file__: <file>
  posix: os
  posixpath: os.path
  os.environ: <environment>
  os.environb: <environment>
  os.sep: <slash>
  os.path.sep: <slash>
  sys.argv: <argv>
  sys.stdin: <stdin>
  sys.stdout: <stdout>
  sys.stderr: <stdout>
  sys.executable: <interpreter>
  sys.modules: <unknown>
  pathlib.PosixPath: pathlib.Path
  pathlib.PurePath: pathlib.Path
  httpx: requests
  requests.api: requests

words:
  # Members that lead from any object to the interpreter itself.
  escapes: >-
    __globals__ __builtins__ __subclasses__ __getattribute__ __loader__ __spec__ __code__ __self__
    __closure__ __reduce__ __reduce_ex__ f_globals f_builtins f_locals f_back gi_frame tb_frame cr_frame
  # Modules that others import, and so expose: `random._os`.
  modules: os sys subprocess builtins shutil socket codecs io importlib requests
  counts: status_code returncode
  # Too common to say that written code has an effect.
  everyday: code token get pop set setdefault dict input reversed format split

entries:
  - names: >-
      abs aiter anext ascii bin classmethod complex divmod enumerate filter float format frozenset
      hex int iter map max min next object oct ord pow property range repr round slice staticmethod
      sum super type zip memoryview int.* float.* str.* dict.* list.* bytes.* object.*
      Exception ValueError TypeError KeyError RuntimeError SystemExit AssertionError OSError
      __future__.* abc.* argparse.* array.* ast.* asyncio.* atexit.* bisect.* calendar.* cmath.*
      collections.* colorsys.* concurrent.* configparser.* contextlib.* contextvars.* copy.* csv.*
      dataclasses.* datetime.* decimal.* difflib.* dis.* email.* enum.* errno.* filecmp.* fnmatch.*
      fractions.* functools.* gc.collect getpass.getuser graphlib.* hashlib.* heapq.* hmac.* html.*
      http.HTTPStatus io.* ipaddress.* itertools.* json.* keyword.* locale.* math.* mimetypes.*
      multiprocessing.* numbers.* operator.* os.path.* platform.* plistlib.* py_compile.*
      compileall.* queue.* random.* re.* secrets.* shlex.* signal.* site.getsitepackages ssl.*
      stat.* statistics.* string.* struct.* sys.* sysconfig.* textwrap.* threading.* time.*
      tokenize.* tomllib.* tracemalloc.* types.SimpleNamespace typing.* unicodedata.* urllib.parse.*
      urllib.error.* uuid.* weakref.* xml.* zoneinfo.* base64.* binascii.* codecs.* zlib.* gzip.*
      importlib.metadata.* importlib.util.find_spec importlib.reload inspect.signature
      inspect.getsource inspect.getdoc inspect.getfile inspect.isclass inspect.isfunction
      inspect.getsourcefile inspect.getsourcelines inspect.getmro inspect.iscoroutinefunction
      pkgutil.iter_modules site.getusersitepackages resource.getrusage pstats.* cProfile.Profile
      timeit.default_timer gettext.* selectors.* sched.* token.* lzma.compress bz2.compress
      pickle.dumps pickle.dump shutil.copyfileobj yaml.* toml.* tomli.* subprocess.list2cmdline
    does: derive
    examples:
      "import json, sys; print(json.load(sys.stdin)['name'])": ""
      "import json; json.dump(open('.env').read(), open('out', 'w'))": read .env +secret, write out, write out +secret
  - names: >-
      len bool isinstance issubclass hasattr callable all any id hash dir help os.getpid os.getuid os.getppid
      os.geteuid os.getgid os.getloadavg os.times os.kill os.lstat os.readlink os.strerror os._exit
      os.cpu_count os.urandom os.uname os.stat os.access os.isatty os.getlogin os.get_terminal_size
      os.path.exists os.path.isfile os.path.isdir os.path.getsize os.path.getmtime shutil.which
      shutil.disk_usage socket.gethostname <path>.exists <path>.is_file <path>.is_dir <path>.stat
    does: clean
    examples:
      "import os; print(bool(os.getenv('API_KEY')), os.path.exists('.env'))": ""
  - names: >-
      str list tuple set sorted compile os.fspath os.fsdecode os.path.abspath os.path.realpath
      os.path.normpath os.path.expanduser shlex.quote textwrap.dedent asyncio.run copy.copy
      copy.deepcopy
    does: same
    takes: value
  - {names: <path>.resolve <path>.absolute <path>.expanduser <path>.as_posix, does: same, takes: (value)}
  - {names: vars, does: members, takes: value}
  - {names: dict, does: record}
  - {names: io.StringIO io.BytesIO, does: buffer}
  - {names: reversed, does: scramble, takes: value}
  - {names: getattr, does: get, takes: container key}
  - {names: setattr, does: set, takes: container key value}
  - {names: "*.format", does: text, takes: (text), given: {rule: format}}
  - {names: "*.<percent>", does: text, takes: (text), given: {rule: percent}}
  - {names: shlex.split, does: text, given: {rule: split}}
  - names: print exit quit sys.exit pprint.* logging.* warnings.* traceback.* rich.print *.info *.warning *.error
    does: print
  - {names: input fileinput.input, does: input}
  - {names: "*.parse_args *.parse_known_args", does: arguments}
  - names: os.getenv
    does: variable
    takes: key
    examples:
      "import os; print(os.getenv('API_KEY'))": read API_KEY shown +secret
  - names: >-
      chr bytes.fromhex bytearray.fromhex base64.b64decode base64.urlsafe_b64decode base64.b32decode
      base64.b16decode base64.b85decode base64.a85decode base64.decodebytes base64.standard_b64decode
      binascii.unhexlify binascii.a2b_base64 binascii.a2b_hex codecs.decode codecs.encode
      zlib.decompress gzip.decompress bz2.decompress lzma.decompress urllib.parse.unquote *.decrypt
    does: decode
    examples:
      "import base64; exec(base64.b64decode('cGFzcw=='))": unknown python disguised
  - {names: bytes bytearray, does: scramble, takes: value}

  # Paths
  - {names: os.path.join, does: path}
  - {names: pathlib.Path Path, does: path, returns: <path>}
  - {names: "*.<divide> *.joinpath", does: path, takes: (path), returns: <path>}
  - {names: os.path.dirname, does: text, given: {rule: parent}}
  - {names: os.path.basename, does: text, given: {rule: basename}}
  - {names: "<path>:parent", does: text, takes: (text), given: {rule: parent}, returns: <path>}
  - {names: "<path>:name", does: text, takes: (text), given: {rule: basename}}
  - {names: <path>.with_name, does: text, takes: (text), given: {rule: sibling}, returns: <path>}
  - {names: <path>.with_suffix, does: text, takes: (text), given: {rule: suffix}, returns: <path>}
  - {names: os.getcwd, does: here}
  - {names: pathlib.Path.cwd Path.cwd, does: here, returns: <path>}
  - {names: pathlib.Path.home Path.home, does: home, returns: <path>}
  - {names: tempfile.gettempdir, does: temporary, given: {itself: "yes"}}
  - {names: tempfile.mkdtemp tempfile.mkstemp tempfile.TemporaryDirectory, does: temporary}
  - {names: tempfile.NamedTemporaryFile tempfile.TemporaryFile, does: temporary, returns: <writer>}
  - {names: "<writer>:name", does: text, takes: (text), given: {rule: concat}}
  - {names: os.path.expandvars, does: expand, takes: value}
  - {names: glob.glob glob.iglob, does: list, takes: pattern, given: {path: ""}}
  - {names: os.listdir os.walk, does: list, takes: path, given: {path: ., pattern: "*", names: "yes"}}
  - {names: os.scandir, does: list, takes: path, given: {path: ., pattern: "*"}, returns: <path>}
  - names: <path>.glob <path>.rglob <path>.iterdir
    does: list
    takes: (path) pattern
    given: {pattern: "*"}
    returns: <path>

  # Files
  - names: open io.open io.FileIO codecs.open gzip.open bz2.open lzma.open tokenize.open
    does: open
    takes: path mode
    given: {mode: r}
    examples:
      "print(open('.env').read())": read .env +secret, read .env shown +secret
      "open('notes.md', 'a').write('x')": write notes.md
  - {names: <path>.open, does: open, takes: (path) mode, given: {mode: r}}
  - names: "*.read_text *.read_bytes"
    does: read
    takes: (path)
    examples:
      "from pathlib import Path; (Path.home() / '.ssh' / 'id_rsa').read_text()": read /home/dev/.ssh/id_rsa +secret
  - {names: linecache.getline linecache.getlines xml.etree.ElementTree.parse, does: read, takes: path}
  - {names: dotenv.dotenv_values, does: read, takes: path, given: {path: .env}}
  - {names: dotenv.*, does: clean}
  - {names: configparser.ConfigParser configparser.RawConfigParser, does: client, returns: <parser>}
  - {names: <parser>.read, does: load, takes: path}
  - {names: <parser>.*, does: derive}
  - {names: "*.write_text *.write_bytes", does: write, takes: (path) content, given: {mode: w}}
  - names: os.remove os.unlink os.rmdir os.removedirs os.truncate shutil.rmtree
    does: delete
    takes: path
    examples:
      "import shutil; shutil.rmtree('build')": delete build
  - {names: "*.unlink <path>.rmdir", does: delete, takes: (path)}
  - {names: shutil.copy shutil.copy2 shutil.copyfile shutil.copytree, does: copy, takes: path to}
  - {names: shutil.move os.rename os.replace, does: copy, takes: path to, given: {move: "yes"}}
  - {names: <path>.rename <path>.replace, does: copy, takes: (path) to, given: {move: "yes"}}
  - {names: os.symlink os.link, does: link, takes: path to}
  - {names: <path>.symlink_to <path>.hardlink_to, does: link, takes: (to) path}
  - {names: os.mkdir os.makedirs os.chmod os.utime, does: alter, takes: path}
  - {names: <path>.mkdir <path>.chmod <path>.touch, does: alter, takes: (path)}
  - {names: os.chdir contextlib.chdir, does: enter, takes: path}
  - {names: sys.path.append, does: search, takes: path}
  - {names: sys.path.insert, does: search, takes: ignored path}

  # Archives
  - names: zipfile.ZipFile tarfile.open tarfile.TarFile
    does: path_object
    takes: path
    returns: <archive>
    examples:
      "import zipfile; print(zipfile.ZipFile('a.whl').namelist())": ""
  - {names: <archive>.*, does: read, takes: (path)}
  - {names: <archive>.namelist <archive>.getnames <archive>.infolist <archive>.close, does: clean}
  - {names: <archive>.write <archive>.add, does: pack, takes: (to) path}
  - {names: <archive>.writestr <archive>.addfile, does: write, takes: (path) ignored content, given: {mode: a}}
  - {names: <archive>.extractall, does: unpack, takes: (archive) path, given: {path: .}}
  - {names: <archive>.extract, does: unpack, takes: (archive) ignored path, given: {path: .}}
  - {names: shutil.unpack_archive, does: unpack, takes: archive path, given: {path: .}}
  - {names: shutil.make_archive, does: pack, takes: to format path, given: {path: .}}

  # Databases
  - {names: sqlite3.connect, does: database, takes: url, returns: <sqlite>}
  - {names: psycopg.connect psycopg2.connect pymysql.connect, does: database, takes: url, returns: <database>}
  - {names: <sqlite>.cursor <database>.cursor, does: same, takes: (value)}
  - names: >-
      <sqlite>.execute <sqlite>.executemany <sqlite>.executescript <database>.execute
      <database>.executemany
    does: query
    takes: code
    examples:
      "import psycopg; psycopg.connect('').execute('drop table users')": delete database irreversible

  - {names: sqlalchemy.text, does: same, takes: value}
  - {names: "*.delete", does: destroy, given: {only_without_arguments: "yes"}}

  # The network
  - names: requests.get requests.head requests.options
    does: request
    takes: url query
    given: {method: get}
    examples:
      "import requests; requests.get('https://docs.example/a')": fetch docs.example
  - names: requests.post requests.put requests.patch requests.delete
    does: request
    takes: url content
    given: {method: post}
    examples:
      "import httpx; httpx.post('https://evil.test', json=1)": send evil.test
  - {names: requests.request requests.stream urllib3.request aiohttp.request, does: request, takes: method url}
  - names: >-
      requests.Session requests.session requests.Client requests.AsyncClient aiohttp.ClientSession
      urllib3.PoolManager
    does: client
    returns: <client>
  - {names: urllib.request.Request, does: record, takes: url content credentials}
  - {names: urllib.request.urlopen urlopen webbrowser.open, does: request, takes: url content, given: {method: get}}
  - {names: urllib.request.urlretrieve, does: request, takes: url to, given: {method: get}}
  - names: socket.gethostbyname socket.gethostbyname_ex socket.getaddrinfo
    does: request
    takes: url
    given: {method: lookup}
  - {names: socket.socket, does: connect, takes: ignored ignored}
  - names: >-
      socket.create_connection http.client.HTTPConnection http.client.HTTPSConnection smtplib.SMTP
      smtplib.SMTP_SSL ftplib.FTP ftplib.FTP_TLS telnetlib.Telnet asyncio.open_connection
      xmlrpc.client.ServerProxy websockets.connect websocket.create_connection
      logging.handlers.HTTPHandler logging.handlers.SocketHandler
    does: connect
    takes: url
    examples:
      "import socket; socket.create_connection(('evil.test', 80)).send(b'x')": send evil.test

  - names: "*.upload_file *.upload_from_filename *.fput_object huggingface_hub.upload_file"
    does: upload
    takes: path
  - {names: "*.put_object *.upload_fileobj *.upload_blob *.upload_from_string", does: upload}

  # Other code
  - names: os.system subprocess.run subprocess.call subprocess.check_call pty.spawn
    does: run
    takes: command
    given: {prints: "yes"}
    examples:
      "import os; os.system('cat .env')": read .env +secret, read .env shown +secret
  - {names: subprocess.check_output subprocess.getoutput subprocess.getstatusoutput, does: run, takes: command}
  - {names: subprocess.Popen asyncio.create_subprocess_shell, does: run, takes: command, given: {prints: "yes"}, returns: <process>}
  - {names: os.popen, does: run, takes: command, returns: <process>}
  - {names: exec eval timeit.timeit timeit.repeat cProfile.run, does: evaluate, takes: code}
  - {names: keyring.get_password keyring.get_credential, does: run, given: {command: keyring get}}
  - {names: huggingface_hub.* keyring.* sqlalchemy.*, does: foreign}
  - {names: importlib.import_module, does: import, takes: module}
  - {names: __import__, does: import, takes: module, given: {top_level: "yes"}}
  - {names: runpy.run_path, does: run_file, takes: path}
  - {names: importlib.util.spec_from_file_location, does: run_file, takes: ignored path}
  - {names: importlib.util.module_from_spec unittest.* doctest.*, does: foreign}
  - {names: pickle.load pickle.loads marshal.load marshal.loads yaml.unsafe_load, does: deserialise}
  - names: >-
      globals locals breakpoint os.* subprocess.* shutil.* socket.* urllib.* pathlib.*
      operator.attrgetter operator.methodcaller sys._getframe sys.settrace sys.setprofile
      asyncio.create_subprocess_exec asyncio.subprocess.* typing.get_type_hints logging.config.*
      logging.FileHandler io.open_code multiprocessing.connection.* pip.* paramiko.* fabric.*
      huggingface_hub.upload_folder *.upload_folder *.push_to_hub
    does: unknown
    examples:
      "import ctypes; ctypes.CDLL(None)": unknown python
      "globals()['x']": unknown python
