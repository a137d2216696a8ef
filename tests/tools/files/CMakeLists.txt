mote_add_tests(files)
mote_tests_run_program(files)
