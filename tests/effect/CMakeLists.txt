mote_add_tests(effect mote::engine)
