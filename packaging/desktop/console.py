from tagger_app.__main__ import main

main()
