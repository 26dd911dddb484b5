// SPDX-License-Identifier: GPL-3.0-or-later
// Counts the timeline events of the capture on standard input.
#include <nnscope/decoder/streamdecoder.h>

#include <array>
#include <iostream>

using namespace nnscope::decoder;

struct EventCounter : StreamHandler {
    void onEvent(const Event& /*event*/) override { ++events; }
    void onFault(const Fault& fault) override { std::cerr << "byte " << fault.offset << ": " << fault.detail << '\n'; }

    std::uint64_t events = 0;
};

int main()
{
    EventCounter counter;
    StreamDecoder decoder(counter);
    std::array<char, 65536> buffer{};
    while (std::cin.read(buffer.data(), buffer.size()).gcount() > 0)
        decoder.feed(std::as_bytes(std::span(buffer).first(std::cin.gcount())));
    std::cout << counter.events << " events\n";
    return decoder.hasFailed() ? 1 : 0;
}
