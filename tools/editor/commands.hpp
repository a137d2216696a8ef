/// The commands that open a window.
#pragma once

#include <string>
#include <vector>

#include "common/open_options.hpp"
#include "common/report.hpp"

namespace mote::tools {

struct PlayCommandOptions {
  std::vector<std::string> files;  ///< Files, folders and shipped effects. None means the shipped gallery.
  OpenOptions open;
  float scale = 0;  ///< Of the controls; 0 takes it from the screen.
};
Exit run_play(const PlayCommandOptions& options);

struct EditOptions {
  std::string file;  ///< Empty starts from the gallery.
  OpenOptions open;
  float scale = 0;
};
Exit run_edit(const EditOptions& options);

}  // namespace mote::tools
