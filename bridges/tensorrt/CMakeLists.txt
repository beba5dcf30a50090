# Only the headers are needed here: the libraries are bound at run time. NvOnnxParser.h may be apart
# from the others, so tensorrt_ROOT may be a list.
set(hints ${tensorrt_ROOT} $ENV{tensorrt_ROOT})
find_path(infer_folder NvInfer.h HINTS ${hints} PATH_SUFFIXES include NO_CACHE)
find_path(parser_folder NvOnnxParser.h HINTS ${hints} PATH_SUFFIXES include NO_CACHE)

set(found FALSE)
if(infer_folder AND parser_folder AND TARGET cuda_device)
  # ONNX parsers have flags from 8.6 on.
  file(STRINGS "${parser_folder}/NvOnnxParser.h" found REGEX "OnnxParserFlags" LIMIT_COUNT 1)
  string(LENGTH "${found}" found)
  add_library(tensorrt_headers INTERFACE IMPORTED)
  target_include_directories(tensorrt_headers INTERFACE "${infer_folder}" "${parser_folder}")
endif()

oprig_bridge(FOUND ${found} LIBRARIES cuda_device tensorrt_headers RUNTIME "the CUDA runtime"
  INSTALL "configure with -Dtensorrt_ROOT=DIR (TensorRT 8.6 to 11), and -Dcuda_ROOT=DIR unless CUDA is in /usr/local/cuda")
if(found)
  find_library(library nvinfer HINTS ${hints} PATH_SUFFIXES lib lib64 NO_CACHE)
  if(library)
    cmake_path(GET library PARENT_PATH folder)
    set_property(TARGET oprig-bridge-tensorrt APPEND PROPERTY BUILD_RPATH "${folder}")
    set_property(TARGET oprig-bridge-tensorrt APPEND PROPERTY INSTALL_RPATH "${folder}")
  endif()
endif()
