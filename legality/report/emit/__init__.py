"""The forms that counterexamples are emitted in. Each is a module here with `write(findings)`, and a name in `Form`."""
