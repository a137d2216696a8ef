// The command line of the `mote` program. Each command's work is in its own folder, behind a struct of options.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <memory>

#include "common/open_options.hpp"
#include "common/report.hpp"

namespace mote::tools {
namespace {

/// A subcommand, and the options that its flags fill in.
template <class Options>
struct Command {
  CLI::App& flags;
  Options& options;
};

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "mote " MOTE_VERSION);
    app_.require_subcommand(0, 1);
    app_.footer("FILE is a path, or the name of a shipped effect such as fire. Each command has --help.");
  }

  template <class Options>
  Command<Options> add(const char* name, const char* summary, Exit (*work)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* flags = app_.add_subcommand(name, summary);
    flags->callback([this, work, options] { exit_ = work(*options); });
    return {*flags, *options};
  }

  Exit run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? Exit::done : Exit::bad_usage;
    }
    if (app_.get_subcommands().empty()) std::fputs(app_.help().c_str(), stderr);
    return exit_;
  }

 private:
  CLI::App app_{"Plays, edits, checks and exports 2D particle effects.", "mote"};
  Exit exit_ = Exit::bad_usage;
};

void add_assets_flag(CLI::App& flags, std::string& assets) {
  flags.add_option("--assets", assets, "A further folder that textures may be under")->check(CLI::ExistingDirectory);
}

[[maybe_unused]] void add_open_flags(CLI::App& flags, OpenOptions& options) {
  flags.add_option("--set", options.overrides, "Plays with a key of the file changed; may be repeated")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false)
      ->check([](const std::string& text) { return text.find('=') == std::string::npos ? "write KEY=VALUE" : ""; });
  add_assets_flag(flags, options.assets);
}

void add_window_commands([[maybe_unused]] Program& program) {
  // play, edit
}

void add_playing_commands([[maybe_unused]] Program& program) {
  // render, dump, bench
}

void add_file_commands([[maybe_unused]] Program& program) {
  // check, get, set, convert
}

}  // namespace
}  // namespace mote::tools

int main(int argc, char** argv) {
  using namespace mote::tools;
  try {
    Program program;
    add_window_commands(program);
    add_playing_commands(program);
    add_file_commands(program);
    const Exit exit = program.run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(exit);
    std::perror("error: cannot write to standard output");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
  }
  return static_cast<int>(Exit::failed);
}
