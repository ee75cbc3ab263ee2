site_name: rstyle
site_description: Statistical modelling in Python for people moving from R
hooks: [tools/site_pages.py]  # Supplies the pages and their order.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer]
plugins:
  - search:
      separator: '[\s\-,:;!=\[\]()"`/]+'  # Not dots, so that R's names are found whole.
markdown_extensions: [def_list, pymdownx.highlight, pymdownx.superfences, tables]
validation:
  anchors: warn
