sortie_add_folders()
