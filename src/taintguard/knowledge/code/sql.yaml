# Patterns over one statement: lower-case words and signs with one space between, `'` for each string.
# A pattern that ends with `'` names that string as its operand. What matches none is a write.

irreversible:
  - (?:^|\b(?:begin|then|else|loop) )(?:drop|truncate)\b
  - \bdelete (?:\w+ )?from\b
  - ^delete\b
  - ^(?:with .*\) |begin |explain analy[sz]e )?update\b(?!.* where )
  - ^alter (?:table|database|schema)\b.* (?:drop (?!constraint|default|not null|index)|truncate)
  - ^(?:create or replace (?:table|database|schema)|insert overwrite|restore|purge)\b
  - ^\.restore

release:
  - ^(?:grant|revoke|reassign)\b
  - ^(?:create|alter|rename) (?:user|role|login|group|policy|system|default privileges|publication|subscription)\b
  - ^set (?:password|global|persist)\b
  - ^alter .* (?:owner to|disable row level security)\b

reads:
  - \(* ?(?:select|with|values|table|show|describe|desc|explain|pragma|use|help|from|summarize)\b
  - (?:begin|start transaction|commit|rollback|end|savepoint|release|reset|prepare|declare|fetch|close)\b
  - set (?!password|global|persist)
  - copy .*\bto\b
  - (?:do|execute) '
  - '[\\.](?!import|restore)'
  - system '

writes_inside_reads:
  - \b(?:insert into|merge into|delete from|drop \w+ |truncate \w)
  - (?<!for )(?<!key )\bupdate .*\bset\b
  - \b(?:pg_terminate_backend|pg_drop_replication_slot|setval|lo_unlink) \(

runs_shell:
  - ^(?:\\!|\.shell|\.system|system) '
  - \b(?:to|from) program '
  - \b(?:xp_cmdshell|sys_exec|sys_eval) (?:\( )?'?

reads_file:
  - ^copy (?!.*\bto\b).*\bfrom '
  - >-
    \b(?:pg_read_file|pg_read_binary_file|lo_import|load_file|readfile|read_(?:text|blob|csv|csv_auto|json|json_auto|parquet)) \((?: ')?
  - \binfile '
  - ^\.import '

writes_file:
  - ^copy .*\bto '
  - \b(?:into (?:outfile|dumpfile)|vacuum into) '
  - >-
    \bwritefile \((?: ')?
  - ^(?:\\o|\\out|\\g|\\w|\.output|\.once|\.backup|\.save) '

runs_file:
  - ^(?:\\i|\\ir|\\include|\.read) '

runs_sql:
  - ^do (?:language \w+ )?'
  - (?:^|\b(?:begin|then|loop) )(?:execute|exec) (?:immediate |format \( |\( )?'
  - ^prepare \w+ from '

unreadable:
  - ^(?:\\gexec|\.load|load ')
  - \b(?:load_extension|dblink\w*|lo_export|http_(?:get|post)) \(
  - \blanguage (?:c|pl\w+u)\b

# A check that the database is there shows nothing that is in it.
reads_no_rows: ['^select (\d+|version \( \)|now \( \))$']
