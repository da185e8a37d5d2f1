if(NOT SORTIE_WEB_SERVER)
    return()
endif()

sortie_tests(host_helpers)

# Not a test: docs/browser.md has its method.
add_executable(sortie-bench-web-loss loss/main.c loss/lossy_link.c)
target_link_libraries(sortie-bench-web-loss PRIVATE web_helpers)
