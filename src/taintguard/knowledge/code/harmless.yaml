# Code in a language that is not evaluated is harmless if, outside its strings, it has only these
# `words` and none of these `signs`. It may also have `inert` phrases, and read a file or a variable
# that it names.

go:
  signs: "//go:"
  reads_file: \bos\.(?:ReadFile|Open)\("([\w./-]+)"\)
  reads_variable: \bos\.Getenv\("(\w+)"\)
  # The members that each package may be used for.
  packages:
    bufio bytes cmp context encoding/base64 encoding/csv encoding/hex encoding/json errors flag fmt: "*"
    io log log/slog maps math math/big math/rand net/url path path/filepath reflect regexp slices: "*"
    crypto/rand crypto/sha256 runtime sort strconv strings sync sync/atomic time unicode unicode/utf8: "*"
    os: Args Exit Getwd Stat IsNotExist Stdin Stdout Stderr
    net/http: >-
      Error Handle HandleFunc Handler HandlerFunc ListenAndServe NewServeMux NotFound ResponseWriter
      Request MethodGet MethodPost StatusOK StatusBadRequest StatusNotFound StatusInternalServerError
perl:
  words: >-
    print printf say sprintf if unless else elsif for foreach while next last my chomp chop length
    lc uc join split map grep sort reverse keys values scalar defined substr index int abs time
    localtime and or not eq ne lt gt cmp x BEGIN END exit push shift exists local undef
  signs: '`|\bENV\b|\bARGV\b|[$@]\{|\(\?\??\{|&[\w${]|->|<[^>\s]+>|<<|\\[NL]'
ruby:
  inert: \brequire ["'](?:json|yaml|set|time|date)["']|(?<![\w:.])[A-Z][a-z]\w*\.(?:count|column_names)\b
  reads_file: (?<![\w:.])(?:File\.(?:read|readlines)|YAML\.(?:safe_)?load_file)\(["']([\w./-]+)["']\)
  words: >-
    puts print p pp if unless else elsif end do each map select join split gsub sub strip chomp
    upcase downcase length size to_s to_i to_f times sum sort reverse first last nil true false
    gets STDIN read lines JSON YAML parse safe_load pretty_generate to_json inspect keys Time now
    RUBY_VERSION and or not count values dig fetch uniq min max any all empty include key find reject
    each_with_index group_by sort_by tally flatten compact round to_a to_h to_yaml
  signs: '`|#[{$@]|%[a-zA-Z]?[^\w\s]|&:|<<|\?["'']'
php:
  words: >-
    echo print printf print_r var_dump json_encode json_decode strlen strtoupper strtolower trim
    date time phpversion PHP_VERSION PHP_EOL true false null if else extension_loaded ini_get
  signs: '`|\$_|\$\$|\$?\{\$|\$\{|(?:\$\w+|["''\])])\s*\(|\bGLOBALS\b|<<'
lua:
  words: print tostring tonumber string format rep upper lower math floor for do end if then _VERSION
  signs: '\['
powershell:
  words: Get Date Location Write Output Host echo
  signs: '[`$&(<>\[@.]'
