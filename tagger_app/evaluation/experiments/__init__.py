"""Each experiment turns a bench into a result. Section numbers are the DLSR paper's."""
