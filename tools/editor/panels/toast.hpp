#pragma once

#include <mote/diagnostic.hpp>
#include <mote/geometry.hpp>
#include <string>

namespace mote::editor {

/// The latest news, shown for a few seconds.
class Toast {
 public:
  void say(std::string text, Severity severity = Severity::note);
  /// Shows an error. Success takes an earlier error away. Says whether it was a success.
  template <class T>
  bool report(const Result<T>& result) {
    if (!result) fail(result.error());
    if (result && severity_ == Severity::error) text_.clear();
    return result.has_value();
  }

  /// Low in the middle of `area`.
  void draw(const Rect& area, float seconds);

 private:
  void fail(const Diagnostic& error);

  std::string text_;
  Severity severity_ = Severity::note;
  float seconds_left_ = 0;
};

}  // namespace mote::editor
