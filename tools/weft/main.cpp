// The command line of `weft`.
#include <CLI/CLI.hpp>
#include <functional>

#include "tools/weft/commands.h"
#include "tools/weft/system.h"

namespace weft::tool {
namespace {

/// Apart from 1, which means that something was found or differs.
constexpr int kFailure = 2;

class Interface {
 public:
  Interface() {
    app_.set_version_flag("--version", WEFT_VERSION);
    app_.require_subcommand(1);
    app_.footer("Each mode is also a WEFT_* setting. `weft COMMAND --help` lists a command's options.");
    add_running_commands();
    add_file_commands();
    add("info", "Show the device, the settings and the cache, and test the installation", [] { return info(); });
    add("cache", "Show the cache of compiled kernels", [&] {
      return show_cache(clear_);
    }).add_flag("--clear", clear_, "Empty it first");
    // What follows `--` comes back to the top level.
    app_.prefix_command();
  }

  int run_command(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kFailure;
    }
    return actions_.at(app_.get_subcommands().front())();
  }

 private:
  CLI::App& add(const char* name, const char* description, std::function<int()> action) {
    CLI::App* command = app_.add_subcommand(name, description);
    actions_[command] = std::move(action);
    return *command->footer("");
  }

  /// The first word that is not an option begins the program's command line.
  CLI::App& add_runner(const char* name, const char* description,
                       const std::function<int(const CommandLine&)>& action) {
    CLI::App& command = add(name, description, [=, this] {
      CommandLine words = app_.remaining(/*recurse=*/true);
      if (words.empty()) give_up("no program is given: weft {} [OPTIONS] PROGRAM [ARGUMENTS...]", name);
      if (words[0].starts_with('-')) give_up("`weft {}` has no option {}", name, words[0]);
      return action(words);
    });
    command.prefix_command()->footer("The options are followed by the program to run and its arguments.");
    add_switch(command, "--gpu", "WEFT_DEVICE_TYPE", "gpu", "Report a GPU, for programs that accept nothing else");
    command
        .add_option_function<std::string>(
            "--threads", [](const std::string& count) { set_setting("WEFT_THREADS", count); },
            "The threads that run kernels")
        ->type_name("N");
    return command;
  }

  static void add_switch(CLI::App& command, const char* flag, const char* setting, const char* value,
                         const char* description) {
    command.add_flag_callback(flag, [=] { set_setting(setting, value); }, description);
  }

  void add_running_commands() {
    CLI::App& plain = add_runner("run", "Run a program on Weft", run);
    add_switch(plain, "--debug", "WEFT_DEBUG", "on", "Compile kernels for a debugger: weft run --debug gdb PROGRAM");
    add_switch(plain, "--perf", "WEFT_PERF_MAP", "on", "Name kernels for perf: weft run --perf perf record PROGRAM");

    CLI::App& checker = add_runner("check", "Find bugs in a program's kernels and API calls, or in a capture",
                                   [&](const CommandLine& words) { return check(words, checks_, output_); });
    checker.add_option("--only", checks_, "Some of bounds,races,barriers,uninitialized,api,leaks")->type_name("LIST");
    checker.add_option("--json", output_, "Also write the findings to a file")->type_name("FILE");

    CLI::App& tracer = add_runner("trace", "Record a timeline for Perfetto, and list the kernels by time",
                                  [&](const CommandLine& words) { return trace(words, output_); });
    add_output(tracer);

    CLI::App& recorder =
        add_runner("capture", "Save one launch of a kernel with all its data",
                   [&](const CommandLine& words) { return capture_launch(words, explain_.kernel, launch_, output_); });
    recorder.add_option("--kernel", explain_.kernel, "The kernel")->type_name("NAME")->required();
    recorder.add_option("--launch", launch_, "Which of its launches, from 1")->type_name("N")->capture_default_str();
    add_output(recorder);
  }

  void add_output(CLI::App& command) {
    command.add_option("-o,--output", output_, "The file to write")->type_name("FILE")->required();
  }

  void add_source(CLI::App& command, const char* description) {
    command.add_option("file", explain_.build.file, description)->required();
    command.add_option("--options", explain_.build.options, "Build options, as in --options='-DN=4 -cl-std=CL3.0'");
  }

  void add_file_commands() {
    const CLI::Range positive(std::size_t{1}, std::size_t{1} << 32, "POSITIVE");
    CLI::App& replayer =
        add("replay", "Run a captured launch alone, time it and compare its results", [&] { return replay(replay_); });
    replayer.add_option("file", replay_.file, "The capture")->required();
    replayer.add_option("--repeat", replay_.repeats, "How often, each time from the captured state")->check(positive);
    replayer.add_option("--platform", replay_.platform, "Use the installed platform whose name contains this")
        ->type_name("NAME");

    CLI::App& explainer =
        add("explain", "Tell by source line what became of each kernel", [&] { return explain(explain_); });
    add_source(explainer, "OpenCL C, SPIR-V or a capture");
    explainer.add_option("--kernel", explain_.kernel, "Only this kernel")->type_name("NAME");
    explainer.add_option("--emit", explain_.emit, "Show the code instead")->check(CLI::IsMember({"ir", "asm"}));
    const auto add_sizes = [&](const char* name, std::vector<std::size_t>& sizes, const char* description) {
      explainer.add_option(name, sizes, description)
          ->delimiter(',')
          ->allow_extra_args(false)
          ->check(positive)
          ->type_name("X[,Y[,Z]]");
    };
    add_sizes("--global", explain_.global_size, "The range of the launch to explain");
    add_sizes("--local", explain_.group_size, "Its work-group size");

    CLI::App& compiler =
        add("compile", "Make a binary for clCreateProgramWithBinary", [&] { return compile(explain_.build, output_); });
    add_source(compiler, "OpenCL C or SPIR-V");
    add_output(compiler);
  }

  CLI::App app_{"Runs OpenCL programs on Weft, finds their bugs, and shows where their time goes.", "weft"};
  std::map<const CLI::App*, std::function<int()>> actions_;
  ExplainRequest explain_;
  ReplayRequest replay_;
  std::string output_;
  std::string checks_ = "all";
  unsigned launch_ = 1;
  bool clear_ = false;
};

}  // namespace
}  // namespace weft::tool

int main(int count, char** words) {
  try {
    return weft::tool::Interface().run_command(count, words);
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "weft: %s\n", error.what());
    return weft::tool::kFailure;
  }
}
