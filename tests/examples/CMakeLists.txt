foreach(example minimal sdl_renderer game)
  add_test(NAME Example.${example}
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/watch.py $<TARGET_FILE:${example}>
    WORKING_DIRECTORY $<TARGET_FILE_DIR:${example}>)
endforeach()
