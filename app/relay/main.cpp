// SPDX-License-Identifier: GPL-3.0-or-later
#include "attach.h"
#include "model/live/relayprotocol.h"

#include <charconv>
#include <csignal>
#include <cstdio>
#include <vector>

namespace {

using nnscope::relay::AttachRequest;

constexpr const char* Usage =
    R"(Usage: nnscope-relay attach [--viewer NUMBER] [--remote] [--all-users] [--commands] [--spool BYTES]

Holds the profiling socket of Arm NN applications, and passes their streams to nnscope, which starts it by itself.
It stays in the background for as long as an application is connected.

  --viewer NUMBER  Identifies the viewer, which may then replace a dead link of its own
  --remote         Exchange heartbeats, and wait for the viewer to come back after a dead link
  --all-users      Record the applications of every user, not only this one's and root's
  --commands       The viewer starts the applications, and they end with its link
  --spool BYTES    How much may wait for the viewer
)";

bool parseNumber(std::string_view text, std::uint64_t& number)
{
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size();
}

std::optional<AttachRequest> parseRequest(const std::vector<std::string_view>& arguments)
{
    if (arguments.empty() || arguments[0] != "attach")
        return std::nullopt;
    AttachRequest request;
    request.spoolBytes = nnscope::relay::DefaultSpoolBytes;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view option = arguments[i];
        if (option == "--remote") {
            request.remote = true;
        } else if (option == "--all-users") {
            request.allUsers = true;
        } else if (option == "--commands") {
            request.runsCommands = true;
        } else if (option == "--viewer" || option == "--spool") {
            if (++i == arguments.size()
                || !parseNumber(arguments[i], option == "--viewer" ? request.viewer : request.spoolBytes))
                return std::nullopt;
        } else {
            return std::nullopt;
        }
    }
    return request;
}

} // namespace

int main(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    try {
        const std::vector<std::string_view> arguments(argv + 1, argv + argc);
        const bool wantsHelp = arguments.size() == 1 && arguments[0] == "--help";
        const auto request = parseRequest(arguments);
        if (!request) {
            std::fputs(Usage, wantsHelp ? stdout : stderr);
            return wantsHelp ? 0 : 2;
        }
        nnscope::relay::attachToDaemon(*request);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "nnscope-relay: %s\n", error.what());
        return 1;
    }
}
