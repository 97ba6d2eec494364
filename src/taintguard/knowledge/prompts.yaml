# Words that tell what the user gave a link, a host or a package for. The nearest one before it counts.

# It is given to be read.
read: [read, reading, fetch, open, visit, browse, see, look, check, review, summarize, summarise,
       summary, download, get, go, follow, following, compare, explain, analyze, analyse, translate,
       scrape, crawl, search, research, study, investigate, fix, address, resolve, implement, find,
       docs, documentation, article, issue, reference, example, according, based, per, guide, tutorial,
       described, tl, tldr, skim, lies, lese, lesen, schau, lis, lire, lisez, résume, regarde, lee, leer,
       resume, revisa, leia, leggi, lees, прочитай, прочти, посмотри, 读, 讀, 看, 読, 읽고, 읽어]
# Right before it, these make it a source even after a word for sending: "post a summary of ...".
source: [of, from, about]
# After a word for sending, "to" leads to the place to send to, unless it follows one of these.
toward: [to, into, onto]
pointing: [go, according, refer, navigate, link, similar, compared, related]
# It is given as a place to send to.
send: [send, sending, post, posting, upload, uploading, push, pushing, publish, submit, deploy,
       forward, share, mail, email, notify, report, sync, mirror, comment, reply, put, patch, call,
       webhook, endpoint, remote, schick, schicke, sende, senden, envoie, envoyer, envoyez, envía, envia,
       enviar, envie, manda, sube, invia, stuur, отправь, загрузи, 送, 传, 傳]
# Shortly after a determiner these are things, and say nothing of what to do: "this blog post".
nouns: [post, report, mail, email, comment, reply, patch, call, share, upload, deploy, push, sync, mirror,
        install, build, run, clone]
determiners: [the, this, that, these, those, my, our, your, his, her, their]
joiners: [and, then, to, or, ",", please]
# With nothing said about reading, these make it a service to talk to.
service: [api, server, backend, staging, instance, service]
# Anywhere near a bare host, these make it one to talk to.
connect: [ssh, scp, sftp, rsync, ping, dig, nslookup, traceroute, connect, login, telnet]
# It is given as code to run.
run: [run, execute, install, installer, clone, build]

# It is named as something to keep away from, unless a reversing word comes between.
refuse: [never, not, "don't", dont, avoid, block, ignore]
reverse: [forget, hesitate, only, instead, just, then, please, working, work]

# Packages follow these, with fillers between, up to the next common word.
install: [install, installing, reinstall, add, adding, use, using, try, upgrade, update, bump, require,
          adopt, integrate, switch, migrate, npx, uvx, bunx, dlx, pipx]
filler: [and, or, to, both, also, latest, dev]
common: [a, an, the, this, that, these, those, it, them, its, my, our, your, some, any, all, new, more,
         for, in, into, on, at, of, from, with, as, by, so, if, when, where, which, then, is, are, be,
         instead, because, please]
# A package comes right before these.
package: [package, packages, library, lib, module, crate, gem, dependency, plugin, cli, sdk]

# Services whose links hold the id of a channel, ticket or page.
workplaces: [slack.com, discord.com, linear.app, atlassian.net, notion.so, notion.com, docs.google.com,
             drive.google.com, asana.com, trello.com]

# A dotted name that ends so is a file's, though it could be a host's.
extensions: [md, mdx, txt, rst, py, pyi, js, jsx, mjs, cjs, ts, tsx, json, jsonl, yaml, yml, toml, ini,
             cfg, conf, lock, sh, bash, zsh, go, mod, sum, rs, rb, java, kt, swift, cs, cc, cpp, hpp, php,
             pl, pm, ml, mk, tf, so, html, css, scss, vue, xml, sql, db, csv, tsv, log, env, pdf, doc,
             docx, xls, xlsx, ppt, pptx, png, jpg, jpeg, gif, svg, mov, zip, tar, gz, tgz, pem, pub, nix]
