name: discocat-peers
channels: [conda-forge]
dependencies:
  - pytorch-cpu
  - fasttext
  - spacy-model-en_core_web_lg=3.8
