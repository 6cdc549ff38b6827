# Publishes the course on GitHub Pages. See docs/site.md.
# A teacher's repository needs only this file and course.zip, which holds no solutions.
name: Publish the site

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: hashFiles('course.zip') != ''
        run: unzip -q course.zip && cp -R kidsgames-course/. .
      - run: python start.py site _site
      - uses: actions/upload-pages-artifact@v4

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
