# Pushing the tag vX.Y.Z publishes the package that the Actions download, with its checksum, and the library's jars.
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17}
      - run: mvn -B --no-transfer-progress verify
      - name: Collect the files, which fails if the tag is not the version in pom.xml
        run: |
          version=${GITHUB_REF_NAME#v}
          mkdir dist
          cp mulligan-app/target/mulligan-"$version".{tar.gz,zip} dist
          for module in core classify library; do
            cp "mulligan-$module/target/mulligan-$module-$version"{,-sources,-javadoc}.jar dist
          done
          cd dist
          for file in *; do sha256sum "$file" >"$file.sha256"; done
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
