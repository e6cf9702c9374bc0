/* The files of a model, as Hugging Face lays them out. */
#pragma once

#include "base/error.h"

/** The path of model.onnx or onnx/model.onnx, for g_free. */
char *transformer_network_path(const char *folder, fire_error **err);

/** A file's SHA-256 in hexadecimal, for g_free. */
char *transformer_file_checksum(const char *path, fire_error **err);

/** A hash, for g_free, of a model's checksums and of the `settings` that differ from the usual. */
char *transformer_fingerprint(const char *vocabulary, const char *network, const char *settings);

/** The same, from the folder's files. */
char *transformer_folder_fingerprint(const char *folder, fire_error **err);
