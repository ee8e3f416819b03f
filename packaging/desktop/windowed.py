from tagger_app.__main__ import window

window()
