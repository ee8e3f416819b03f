"""The methods that Tagger is compared with. Each can stand in for `Dlsr`."""
