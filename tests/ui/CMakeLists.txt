if(NOT SORTIE_CLIENT)
    return()
endif()

sortie_tests(sortie_app)
if(NOT SORTIE_WEB_SERVER)
    set_tests_properties(ui/invite PROPERTIES DISABLED ON)
endif()
