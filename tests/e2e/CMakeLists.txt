if(SORTIE_CLIENT)
    sortie_tests(sortie_net)
endif()
