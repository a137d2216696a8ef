// drop_uri WINDOW URI: drops a file on an X11 window as a file manager does, by the XDND protocol.
#include <X11/Xlib.h>

#include <array>
#include <string>

int main(int argc, char** argv) {
  Display* const display = XOpenDisplay(nullptr);
  if (argc != 3 || display == nullptr) return 2;
  const Window target = std::stoul(argv[1]);
  const std::string uris = std::string(argv[2]) + "\r\n";
  const Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);

  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const auto tell = [&](const char* message, std::array<unsigned long, 4> words) {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = target;
    event.xclient.message_type = atom(message);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(source);
    for (std::size_t at = 0; at < words.size(); ++at) event.xclient.data.l[at + 1] = static_cast<long>(words[at]);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  const auto hand_over = [&](const XSelectionRequestEvent& request) {
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uris.data()), static_cast<int>(uris.size()));
    XEvent event{};
    event.xselection.type = SelectionNotify;
    event.xselection.requestor = request.requestor;
    event.xselection.selection = request.selection;
    event.xselection.target = request.target;
    event.xselection.property = request.property;
    XSendEvent(display, request.requestor, False, NoEventMask, &event);
  };

  constexpr unsigned long kVersion = 5UL << 24U;
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  tell("XdndEnter", {kVersion, atom("text/uri-list")});
  tell("XdndPosition", {0, 0, CurrentTime, atom("XdndActionCopy")});
  for (XEvent event; XNextEvent(display, &event) == 0;) {
    if (event.type == SelectionRequest) hand_over(event.xselectionrequest);
    if (event.type != ClientMessage) continue;
    if (event.xclient.message_type == atom("XdndStatus")) tell("XdndDrop", {0, CurrentTime});
    if (event.xclient.message_type == atom("XdndFinished")) break;
  }
  XCloseDisplay(display);
}
