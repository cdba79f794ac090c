// Runs a program on Weft, with the settings that are in the environment by now.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "tools/weft/commands.h"
#include "tools/weft/system.h"

namespace weft::tool {
namespace {

// As a shell has them.
constexpr int kCannotExecute = 126;
constexpr int kNotFound = 127;
constexpr int kSignalled = 128;

std::atomic<pid_t> child{0};

/// The terminal's signals reach the child without help. Either way, this process stays to report and to clean up.
void pass_on(int signal, siginfo_t* sender, void* /*context*/) {
  if (sender->si_code != SI_KERNEL && child != 0) kill(child, signal);
}

void pass_signals_on() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
    action.sa_sigaction = pass_on;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

int run(const CommandLine& command) {
  select_weft();
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  pass_signals_on();
  pid_t started = 0;
  if (const int error = posix_spawnp(&started, arguments[0], nullptr, nullptr, arguments.data(), environ); error != 0) {
    fmt::print(stderr, "weft: cannot run {}: {}\n", command[0], strerrordesc_np(error));
    return error == ENOENT ? kNotFound : kCannotExecute;
  }
  child = started;
  int status = 0;
  waitpid(started, &status, 0);
  child = 0;
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  fmt::print(stderr, "weft: {} ended with SIG{}\n", command[0], sigabbrev_np(WTERMSIG(status)) ?: "RT");
  return kSignalled + WTERMSIG(status);
}

int capture_launch(const CommandLine& command, const std::string& kernel, unsigned launch, const std::string& output) {
  // An earlier capture stays unless there is a new one.
  const std::string partial = absolute(output) + ".part";
  save(partial, "");
  set_setting("WEFT_CAPTURE", partial);
  set_setting("WEFT_CAPTURE_KERNEL", kernel);
  set_setting("WEFT_CAPTURE_LAUNCH", std::to_string(launch));
  const int status = run(command);

  const std::uintmax_t size = std::filesystem::file_size(partial);
  if (size == 0) {
    std::filesystem::remove(partial);
    fmt::print(stderr,
               "weft: nothing was saved, since launch {} of kernel {} was not seen. `weft trace` counts launches.\n",
               launch, kernel);
    return status != 0 ? status : 1;
  }
  std::filesystem::rename(partial, output);
  fmt::print(stderr, "weft: saved launch {} of kernel {} in {} ({} bytes)\n", launch, kernel, output, size);
  return status;
}

}  // namespace weft::tool
