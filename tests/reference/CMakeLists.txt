mote_add_tests(reference mote::io sim_test_support)
