// A child process with its three standard streams on pipes.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "core/file_descriptor.h"

namespace oprig {

// It has a process group of its own, so that Ctrl-C reaches only the launcher.
class Process {
 public:
  // `command[0]` is a path. `env` is added to ours. Throws std::system_error.
  Process(const std::vector<std::string>& command, std::map<std::string, std::string> env);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { Kill(); }

  bool Ended() const;

  // Kills its group, and returns how it ended.
  std::string Kill();

  // For a program about to exit, whatever its other threads are doing: ends every Process, with a
  // moment for supervisors to end their workers.
  static void EndAll();

  // Our ends. None of them blocks.
  FileDescriptor input;
  FileDescriptor output;
  FileDescriptor errors;

 private:
  pid_t pid_ = 0;
  // Holding the other end of its input too means that a write never raises SIGPIPE.
  FileDescriptor input_reader_;
};

}  // namespace oprig
