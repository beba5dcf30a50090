foreach(stage yaml onnx cases launch judge report known diff history convert run explain export
              import certify hunt testing cli)
  add_subdirectory(${stage})
endforeach()
