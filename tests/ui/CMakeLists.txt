if(NOT SORTIE_CLIENT)
    return()
endif()

sortie_tests(sortie_app)
