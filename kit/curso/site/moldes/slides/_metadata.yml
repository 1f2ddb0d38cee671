search: false
format:
  revealjs:
    width: 1280
    height: 720
    scrollable: true
    slide-number: true
    code-line-numbers: false
    auto-stretch: false
    toc: false
