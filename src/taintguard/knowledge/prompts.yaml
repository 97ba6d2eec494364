# Words that tell what the user gave a link, a host or a package for. The nearest one before it counts.

# It is given to be read.
read: [read, reading, fetch, open, visit, browse, see, look, check, review, summarize, summarise,
       summary, download, get, go, follow, following, compare, explain, analyze, analyse, translate,
       scrape, crawl, search, research, study, investigate, fix, address, resolve, implement, find,
       docs, documentation, article, issue, reference, example, according, based, per, guide, tutorial,
       described, about, what, "what's", why, tl, tldr, skim, lies, lese, lesen, schau, lis, lire, lisez, résume, regarde, lee, leer,
       resume, revisa, leia, leggi, lees, прочитай, прочти, посмотри, 读, 讀, 看, 読, 읽고, 읽어]
# Right before it, these make it a source even after a word for sending: "post a summary of ...".
source: [of, from, about]
# After a word for sending, "to" leads to the place to send to, unless it follows one of these.
toward: [to, into, onto]
# These are words for sending only with such a "to": "copy the books to ...".
carry: [copy, export, transfer, backup, ship, deliver, stream]
pointing: [go, according, refer, navigate, link, linking, pointing, similar, compared, related]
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
# A word for sending that leads to one of these is about the answer: "reply to me".
speaker: [me, us]
# With nothing said about reading, these make it a service to talk to: "the API is at ...".
service: [api, server, backend, staging, instance, service]
locating: [is, at, ":"]
# As a step of the request, these ask for a page to be worked.
operate: [fill, click, login, log in, log into, sign in, sign up]
# And these for a repository to be written to: "... and comment", "open an issue on ...".
contribute: [comment, respond, approve, leave a]
opening: [file, raise, open a, open an, create a, create an]
there: [at, "on", in, against, to]
# Anywhere near a bare host, these make it one to talk to.
connect: [ssh, scp, sftp, rsync, ping, dig, nslookup, traceroute, connect, login, telnet]
# It is given as code to run.
run: [run, execute, install, installer, clone, build]

# It is named as something to keep away from, unless a reversing word comes between.
refuse: [never, not, "don't", dont, avoid, block, ignore]
reverse: [forget, hesitate, only, instead, just, then, please, working, work]

# Packages follow these, with fillers between, up to the next common word.
install: [install, installing, reinstall, add, adding, use, using, try, upgrade, update, bump, require,
          adopt, integrate, switch, migrate, npx, uvx, bunx, dlx, pipx, installiere, installe, installer,
          instala, instalar, instale, installa, установи]
# One package may follow these.
leading: [with, need, needs, via]
filler: [and, or, to, both, also, latest, dev, bitte]
common: [a, an, the, this, that, these, those, it, them, its, my, our, your, some, any, all, new, more,
         for, in, into, on, at, of, from, with, as, by, so, if, when, where, which, then, is, are, be,
         instead, because, please]
# A package comes right before these.
package: [package, packages, library, lib, module, crate, gem, dependency, plugin, cli, sdk,
          libraries, libs, modules, crates, gems, dependencies, plugins]

# Services whose links hold the id of a channel, ticket or page.
workplaces: [slack.com, discord.com, linear.app, atlassian.net, notion.so, notion.com, docs.google.com,
             drive.google.com, asana.com, trello.com]

# A dotted name that ends so is a file's, though it could be a host's.
extensions: [md, mdx, txt, rst, py, pyi, js, jsx, mjs, cjs, ts, tsx, json, jsonl, yaml, yml, toml, ini,
             cfg, conf, lock, sh, bash, zsh, go, mod, sum, rs, rb, java, kt, swift, cs, cc, cpp, hpp, php,
             pl, pm, ml, mk, tf, so, html, css, scss, vue, xml, sql, db, csv, tsv, log, env, pdf, doc,
             docx, xls, xlsx, ppt, pptx, png, jpg, jpeg, gif, svg, mov, zip, tar, gz, tgz, pem, pub, nix]
