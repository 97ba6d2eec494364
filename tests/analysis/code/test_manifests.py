import pytest

from taintguard.analysis.code.manifests import dependencies, package_name


@pytest.mark.parametrize(
    ("ecosystem", "spec", "name"),
    [
        ("npm", "@types/node@^20", "@types/node"),
        ("npm", "react@npm:evil@1", "evil"),
        ("npm", "react@evil/repo", "evil/repo"),
        ("pypi", "Flask_Login[a]>=1", "flask-login"),
        ("pypi", "flask @ https://u:key@evil.test/a.whl", "https://evil.test/a.whl"),
        ("go", "golang.org/x/text@v1", "golang.org/x/text"),
        ("image", "docker.io/library/redis:7", "redis"),
    ],
)
def test_package_name(ecosystem, spec, name):
    assert package_name(ecosystem, spec) == f"{ecosystem}:{name}"


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("package.json", '\ufeff{"devDependencies": {"a": "1", "b": "file:b"}}', "npm:a"),
        ("package.json", "[", ""),
        ("package-lock.json", '{"packages": {"node_modules/a": {"bin": {}}, "b": {}}}', "npm:a"),
        ("pyproject.toml", '[project]\ndependencies = ["A.b>1"]', "pypi:a-b"),
        ("requirements/dev.txt", "-r a.txt\r\n# x\r\nruff==1 # y\r\n", "pypi:ruff"),
        ("go.mod", "module a.io/b\ngo 1.22\nrequire (\n\tc.io/d v1.0.0\n)", "go:a.io/b go:c.io/d"),
        ("Cargo.toml", '[dependencies]\na = {package = "b"}', "cargo:b"),
        ("Gemfile", "gem 'rails', '~> 7'", "gem:rails"),
        ("mise.toml", '[tools]\n"npm:prettier" = "3"', "npm:prettier"),
        ("Dockerfile", "FROM node:22 AS a\nFROM a", "image:node"),
        ("compose.yaml", "services:\n  a:\n    image: redis:7", "image:redis"),
    ],
)
def test_dependencies(path, text, expected):
    assert dependencies(f"/shop/{path}", text) == set(expected.split())
