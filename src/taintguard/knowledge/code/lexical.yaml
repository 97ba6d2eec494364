# Languages that are not evaluated.

# Written code: the names of calls, as patterns. Only literal arguments count.
sends: >-
  http\.Post(?:Form)?|net\.Dial(?:Timeout)?|tls\.Dial|smtp\.SendMail|TcpStream::connect|ureq::post|
  Net::HTTP\.post(?:_form)?|(?:HTTParty|Faraday|RestClient)\.(?:post|put)|TCPSocket\.(?:new|open)|
  new\ Socket|fsockopen|curl_init|PostAsync|Client::new\(\)\s*\.post|->post
fetches: >-
  http\.(?:Get|Head)|reqwest::(?:blocking::)?get|ureq::get|Net::HTTP\.get(?:_response)?|URI\.open|
  (?:HTTParty|Faraday|RestClient)\.get|file_get_contents|DownloadString|GetStringAsync
# These only build a request, which counts if the file also has something that sends one.
requests: http\.NewRequest(?:WithContext)?|URI\.create|new\ URL|CURLOPT_URL,
senders: \.Do\(|\.send\(|\.openConnection\(|\.openStream\(|curl_exec|curl_easy_perform
runs: >-
  exec\.Command(?:Context)?|Command::new|system|popen|shell_exec|passthru|exec|execute|
  ProcessBuilder|Process\.Start|Open3\.\w+|sh|commandLine
opens: >-
  (?:os|ioutil)\.(?:ReadFile|Open)|fs::read(?:_to_string)?|File::open|include_str!|
  (?:File|IO)\.(?:read|open|readlines|ReadAllText)|Files\.read\w+|FileInputStream|FileReader|fopen|
  file_get_contents|readfile|io\.open

# Inline code is harmless if it has only these words, and none of these signs, outside its strings.
pure_go_packages: >-
  bufio bytes cmp context encoding/base64 encoding/hex encoding/json errors fmt io maps math math/big
  net/url path reflect regexp slices sort strconv strings sync time unicode unicode/utf8

harmless:
  perl:
    words: >-
      print printf say sprintf if unless else elsif for foreach while next last my chomp chop length
      lc uc join split map grep sort reverse keys values scalar defined substr index int abs time
      localtime and or not eq ne lt gt cmp x BEGIN END exit push shift exists local undef
    signs: '`|\bENV\b|\bARGV\b|[$@]\{|\(\?\??\{|&[\w${]|->|<[^>\s]+>|<<|\\[NL]'
  ruby:
    words: >-
      puts print p pp if unless else elsif end do each map select join split gsub sub strip chomp
      upcase downcase length size to_s to_i to_f times sum sort reverse first last nil true false
      gets STDIN read lines JSON YAML parse safe_load pretty_generate to_json inspect keys Time now
      RUBY_VERSION and or not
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
