// SPDX-License-Identifier: GPL-3.0-or-later
#include "sockets.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <sys/un.h>
#include <unistd.h>

namespace nnscope::relay {
namespace {

sockaddr_un paddedAddress(const std::string& name)
{
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    name.copy(address.sun_path + 1, sizeof address.sun_path - 1);
    return address;
}

using StreamPair = std::array<int, 2>;

struct RequestMessage {
    explicit RequestMessage(AttachRequest& request)
        : content{&request, sizeof request}
    {
        header.msg_iov = &content;
        header.msg_iovlen = 1;
        header.msg_control = rights.data();
        header.msg_controllen = rights.size();
    }

    iovec content;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(StreamPair))> rights{};
    msghdr header{};
};

} // namespace

void Descriptor::close()
{
    const int cause = errno;
    if (m_number >= 0)
        ::close(std::exchange(m_number, -1));
    errno = cause;
}

void closeDescriptorsFrom(int first, int kept)
{
    constexpr int InheritedDescriptors = 1024;
    for (int number = first; number < InheritedDescriptors; ++number) {
        if (number != kept)
            close(number);
    }
}

std::string controlSocketName()
{
    return "nnscope-relay-" + std::to_string(geteuid());
}

Descriptor listenOn(const std::string& name)
{
    Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0));
    const sockaddr_un address = paddedAddress(name);
    if (listener
        && (bind(listener.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0
            || listen(listener.number(), SOMAXCONN) != 0))
        listener.close();
    return listener;
}

Descriptor connectTo(const std::string& name)
{
    Descriptor client(socket(AF_UNIX, SOCK_STREAM, 0));
    const sockaddr_un address = paddedAddress(name);
    if (client && connect(client.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        client.close();
    return client;
}

Descriptor acceptFrom(const Descriptor& listener)
{
    return Descriptor(accept4(listener.number(), nullptr, nullptr, SOCK_NONBLOCK));
}

ucred peerOf(const Descriptor& socket)
{
    ucred peer{0, static_cast<uid_t>(-1), static_cast<gid_t>(-1)};
    socklen_t size = sizeof peer;
    getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
    return peer;
}

bool shouldTryAgain()
{
    return errno == EAGAIN || errno == EINTR;
}

bool sendRequest(const Descriptor& control, AttachRequest request)
{
    const StreamPair streams{STDIN_FILENO, STDOUT_FILENO};
    RequestMessage message(request);
    cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof streams);
    std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
    return sendmsg(control.number(), &message.header, 0) == sizeof request;
}

bool receiveRequest(const Descriptor& control, AttachRequest& request, Descriptor& input, Descriptor& output)
{
    RequestMessage message(request);
    const ssize_t size = recvmsg(control.number(), &message.header, 0);
    const cmsghdr* rights = size > 0 ? CMSG_FIRSTHDR(&message.header) : nullptr;
    StreamPair streams{};
    if (!rights || rights->cmsg_type != SCM_RIGHTS || rights->cmsg_len != CMSG_LEN(sizeof streams))
        return false;
    std::memcpy(streams.data(), CMSG_DATA(rights), sizeof streams);
    input = Descriptor(streams[0]);
    output = Descriptor(streams[1]);
    return size == sizeof request;
}

} // namespace nnscope::relay
