#include "common/progress_bar.hpp"

#include <fmt/format.h>

#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace mote::tools {
namespace {
constexpr int kBarWidth = 40;
}

ProgressBar::~ProgressBar() {
  if (shown_) std::fprintf(stderr, "\r%*s\r", kBarWidth + 7, "");
}

void ProgressBar::show(float done) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_ || isatty(fileno(stderr)) == 0) return;
  next_ = now + std::chrono::milliseconds(100);
  shown_ = true;
  const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
  fmt::print(stderr, "\r[{:.<{}}] {:3.0f}%", filled, kBarWidth, 100 * done);
}

}  // namespace mote::tools
