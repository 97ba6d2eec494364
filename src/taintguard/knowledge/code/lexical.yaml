# Languages that are not evaluated.

# Written code: the names of calls, as patterns. Only literal arguments count.
sends: >-
  http\.Post(?:Form)?|net\.Dial(?:Timeout)?|tls\.Dial|smtp\.SendMail|TcpStream::connect|ureq::post|
  Net::HTTP\.post(?:_form)?|(?:HTTParty|Faraday|RestClient)\.(?:post|put)|TCPSocket\.(?:new|open)|
  new\ Socket|fsockopen|curl_init|PostAsync|(?<=\w\.|\)\.)(?:post|Post|PostForm)|(?<=\s\s\.)post|(?<=->)post
fetches: >-
  http\.(?:Get|Head)|reqwest::(?:blocking::)?get|ureq::get|Net::HTTP\.get(?:_response)?|URI\.open|
  (?:HTTParty|Faraday|RestClient)\.get|file_get_contents|DownloadString|GetStringAsync
# These only build a request, which counts if the file also has something that sends one.
requests: http\.NewRequest(?:WithContext)?|URI\.create|new\ URL|CURLOPT_URL,
senders: \.Do\(|\.send\(|\.openConnection\(|\.openStream\(|curl_exec|curl_easy_perform
runs: >-
  exec\.Command(?:Context)?|Command::new|system|popen|shell_exec|passthru|exec|execute|
  ProcessBuilder|Process\.Start|Open3\.\w+|sh|commandLine|System\.cmd|Process\.run
opens: >-
  (?:os|ioutil)\.(?:ReadFile|Open)|fs::read(?:_to_string)?|File::open|include_str!|
  (?:File|IO)\.(?:read|open|readlines|ReadAllText)|Files\.read\w+|FileInputStream|FileReader|fopen|
  file_get_contents|readfile|io\.open
writes: >-
  (?:os|ioutil)\.(?:WriteFile|OpenFile|Create)|fs::write|File::create|File\.(?:write|WriteAllText|AppendAllText)|
  Files\.write\w*|FileWriter|file_put_contents
deletes: os\.Remove(?:All)?|fs::remove_\w+|FileUtils\.(?:rm\w*|deleteDirectory)|Directory\.Delete
# The whole environment, other than where it is handed to a child process.
environment: >-
  (?<!append\()(?<!= )os\.Environ\(\)|\benv::vars\(\)|\bENV\.(?:to_h|to_a|inspect|each|map)|\b(?:System\.)?getenv\(\)(?!\.get)|%ENV
prints: \b(?:[Pp]rint\w*|puts|Logf?|var_dump)\b
runs_decoded: \b(?:\w*eval|system|exec|load)\b[ (][^\n]{0,60}?(?:decode64|base64_decode|decode_base64|gzinflate|str_rot13|\.unpack)
# Command lines that stand outside any call.
commands: (?m)^//go:generate (.*)|(?:[={(] *|^[ \t]*)`((?:curl|wget|cat|env|nc|scp) [^`\n]*)`|%x[({]([^)}\n]*)
# Changed lines are read if they have one of these, or what may be an address or a secret's name.
clues: [eval, Base64, Environ, ENV, HOME, home, Remove, remove_, FileUtils, "/etc/", /Users/, curl, wget]
