// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <chrono>
#include <string>
#include <utility>

#include <sys/socket.h>

namespace nnscope::relay {

using Clock = std::chrono::steady_clock;

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int number = -1)
        : m_number(number)
    {
    }
    Descriptor(Descriptor&& other) noexcept
        : m_number(std::exchange(other.m_number, -1))
    {
    }
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor() { close(); }

    int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }
    void close();

private:
    int m_number;
};

/// Closes those that a process may have inherited.
void closeDescriptorsFrom(int first, int kept = -1);

constexpr const char* RuntimeSocketName = "gatord_namespace";

/// Where this user's relay waits for viewers.
std::string controlSocketName();

/// These use the abstract namespace, with the name padded to the whole address as Arm NN pads it. After a failure the
/// result is empty and errno has the cause. Listening and accepted sockets do not block.
Descriptor listenOn(const std::string& name);
Descriptor connectTo(const std::string& name);
Descriptor acceptFrom(const Descriptor& listener);

ucred peerOf(const Descriptor& socket);

/// Whether the call that just failed is worth repeating.
bool shouldTryAgain();

/// What `nnscope-relay attach` asks of the daemon.
struct AttachRequest {
    std::uint64_t viewer = 0; ///< The same viewer may replace a link of its own that has died.
    std::uint64_t spoolBytes = 0;
    bool remote = false; ///< The link can die while the viewer lives.
    bool allUsers = false;
    bool runsCommands = false; ///< It never comes back, and unless `allUsers` is set it records only what they start.
};

/// The daemon's answer if it takes the viewer. Any other answer is the reason why not.
constexpr std::string_view Accepted = "+";

/// Standard input and output travel with the request, so that the stream passes through no further process.
bool sendRequest(const Descriptor& control, AttachRequest request);
bool receiveRequest(const Descriptor& control, AttachRequest& request, Descriptor& input, Descriptor& output);

} // namespace nnscope::relay
