// The files of an exported folder that hold its model and its data.
#pragma once

#include "harness/export/exhibit.h"

namespace oprig {

// Takes a path within the folder, and the file's bytes.
using FileSink = std::function<void(const std::string&, std::string_view)>;

// Whether NumPy has the type. Another is saved as its bit patterns.
bool IsNumpyType(DType dtype);

// The ONNX test layout, with .npy files beside the .pb ones.
void WriteTestData(const Exhibit& exhibit, const FileSink& write);

// versions.json, and test.json, which tells the script what to do.
void WriteManifest(const Exhibit& exhibit, const FileSink& write);

// case.yaml with the data of the run that failed. Nothing for a blob.
void WriteCaseFile(const Exhibit& exhibit, const FileSink& write);

}  // namespace oprig
