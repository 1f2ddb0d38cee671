name: agente-do-zero
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.12,<3.13
  - pip>=24,<27
  - ollama>=0.24,<0.25  # o servidor
  # Daqui em diante, as dependências do pyproject.toml.
  - beautifulsoup4>=4.13,<5
  - filelock>=3.16,<5
  - gguf>=0.17,<1
  - httpx>=0.28,<0.29
  - huggingface_hub>=1.0,<2
  - ipykernel>=6.29,<8
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.5,<5
  - lazy-loader>=0.4,<1
  - matplotlib-base>=3.9,<4
  - mistune>=3.0,<4
  - nbclient>=0.10,<1
  - nbformat>=5.10,<6
  - nbval>=0.11,<0.12
  - nh3>=0.2,<1
  - numpy>=2.0,<3
  - ollama-python>=0.6.1,<0.7
  - psutil>=6,<8
  - pydantic>=2.10,<3
  - pytest>=8,<10
  - safetensors>=0.5,<1
  - snowballstemmer>=3.0,<4
  - tqdm>=4.66,<5
  - pip:
      - jupyterlab-language-pack-pt-BR>=4.5,<5
      - scikit-learn>=1.10,<2
      - -e .
