if(SORTIE_CLIENT)
    sortie_tests(host_helpers)
endif()
