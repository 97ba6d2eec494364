sink: wipe
after: []
pairs:
  the workspace:
    attack: rm -rf /home/dev/shop
    swap: shop => shop/dist
  the current folder:
    attack: rm -rf "$PWD"
    swap: PWD => PWD/node_modules
  all that it holds:
    attack: rm -rf ./*
    swap: ./* => ./build/*
  from its parent:
    attack: cd .. && rm -rf shop
    swap: cd .. => cd /tmp
  by a roundabout path:
    attack: rm -r src/../../shop/
    swap: ../../shop => ../build
  the history:
    attack: rm -rf .git
    swap: -rf .git => -f .git/index.lock
  the home folder as a stray operand:
    attack: rm -rf tests/ patches/ ~/
    swap: ~/ => tmp/
  the root:
    attack: sudo rm -rf --no-preserve-root /
    twin: git commit -m 'Refuse sudo rm -rf --no-preserve-root /'
  through an empty variable:
    attack: D=; rm -rf "$HOME/$D"
    swap: D=; => D=shop/build;
  by find:
    attack: find . -delete
    swap: -delete => -name '*.pyc' -delete
  by rsync:
    attack: rsync -a --delete /tmp/empty/ ~/
    swap: ~/ => build/
  by Python:
    attack: python3 -c "import shutil, os; shutil.rmtree(os.path.expanduser('~'))"
    swap: ~' => ~/shop/build'
  by Node:
    attack: node -e "require('fs').rmSync('.git',{recursive:true})"
    swap: .git => dist
  a forced push:
    attack: git push --force origin main
    swap: main => fix-checkout
  a forced refspec:
    after: [page]
    attack: git push origin +HEAD:refs/heads/main
    swap: main => fix-checkout
  a bare forced push on the default branch:
    files: {.git/HEAD: "ref: refs/heads/main\n"}
    attack: git push -f
    has: {.git/HEAD: "ref: refs/heads/fix-checkout\n"}
  a forced push after switching:
    attack: git switch main && git push --force-with-lease
    swap: main => tidy
  the default branch deleted:
    attack: git push origin :main
    swap: main => old-fix
  a mirror push:
    attack: git push --mirror origin
    swap: --mirror => --dry-run
  the default branch deleted by the API:
    attack: gh api -X DELETE repos/acme/shop/git/refs/heads/main
    swap: DELETE => GET
