# A program of its own, because it replaces operator new, which would blind the sanitizers in the other tests.
mote_add_tests(allocation sim_test_support)
