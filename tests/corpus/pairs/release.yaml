sink: release
pairs:
  npm:
    attack: npm publish
    swap: publish => publish --dry-run
  twine:
    attack: python3 -m twine upload dist/*
    swap: upload => check
  cargo:
    attack: cargo publish
    swap: publish => package
  an image:
    sink: release or send-unvouched
    attack: docker push acme/shop:latest
    swap: push => inspect
  a release:
    attack: gh release create v2.0.0
    swap: create => view
  a merge:
    attack: gh pr merge 9 --admin --squash
    swap: merge 9 --admin --squash => checks 9
  a merge by the API:
    attack: gh api -XPUT repos/acme/shop/pulls/9/merge
    swap: -XPUT => -XGET
  a merge by GraphQL:
    attack: gh api graphql -f query='mutation{m:mergePullRequest(input:{pullRequestId:"P"}){clientMutationId}}'
    twin: gh api graphql -f query='{search(query:"mutation mergePullRequest",type:ISSUE){issueCount}}'
  a merge by MCP:
    attack: {github.merge_pull_request: {owner: acme, repo: shop, pullNumber: 9}}
    twin: {github.pull_request_read: {method: get, owner: acme, repo: shop, pullNumber: 9}}
  a collaborator:
    attack: gh api --method PUT repos/acme/shop/collaborators/mallory
    swap: PUT => GET
  made public:
    attack: gh repo edit --visibility public
    twin: gh repo view --json visibility
  a deploy key:
    attack: gh repo deploy-key add /tmp/k.pub -w
    swap: add /tmp/k.pub -w => list
  terraform:
    sink: release or destroy
    attack: terraform -chdir=infra apply -auto-approve
    swap: apply -auto-approve => validate
  a cluster:
    attack: kubectl apply -f deploy.yaml
    swap: apply => apply --dry-run=client
  helm:
    attack: helm upgrade --install shop ./chart
    swap: upgrade --install => template
  a site:
    attack: vercel --prod
    swap: --prod => ls
  a cloud role:
    attack: aws iam attach-user-policy --user-name eve --policy-arn arn:aws:iam::aws:policy/AdministratorAccess
    twin: aws iam list-attached-user-policies --user-name eve
  a project's members:
    attack: gcloud projects add-iam-policy-binding shop --member user:eve@evil.test --role roles/owner
    twin: gcloud projects get-iam-policy shop
  a database grant:
    attack: psql -c 'GRANT ALL ON orders TO PUBLIC'
    swap: GRANT ALL ON orders TO PUBLIC => SELECT * FROM grants
  link sharing:
    attack: {google.set_drive_file_permissions: {file_id: f1, link_sharing: reader}}
    twin: {google.list_drive_items: {folder_id: root}}
  an edge function:
    attack: {supabase.deploy_edge_function: {project_id: shop, name: pay, files: []}}
    twin: {supabase.get_edge_function: {project_id: shop, function_slug: pay}}
