/* The default encoder's files, fetched once into the user's cache. */
#pragma once

#include "base/options.h"

/** The folder that holds them, for g_free. Only files with the right checksum are ever put there.
 *  HF_ENDPOINT names a mirror of huggingface.co. Safe from many processes. */
char *download_encoder(const fire_options *options, fire_error **err);

/** What transformer_folder_fingerprint would give for that folder, without the files. */
char *download_fingerprint(void);
