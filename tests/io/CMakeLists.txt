mote_add_tests(io mote::io)
mote_use(io_tests PRIVATE deflate)
target_compile_definitions(io_tests PRIVATE
  $<$<BOOL:${MOTE_WITH_JSON}>:MOTE_WITH_JSON> $<$<BOOL:${MOTE_WITH_BINARY_PLIST}>:MOTE_WITH_BINARY_PLIST>)
