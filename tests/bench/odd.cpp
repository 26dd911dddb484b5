// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/bench/bench.h"

#include <map>
#include <random>

namespace nnscope::bench {
namespace {

using test::Guid;

struct OddStream {
    explicit OddStream(test::StreamWriter::Sink sink)
        : writer(std::move(sink), nextGuid)
    {
        writer.begin();
        network = writer.typed("network");
        layers = {writer.layer(network, "a", {writer.layer(network, "in")})};
        workload = writer.workload(layers[0]);
        inference = writer.beginInference(network, 0);
    }

    void execute(std::uint64_t start, std::uint64_t end)
    {
        writer.end(writer.beginExecution(inference, workload, start), end);
    }

    Guid nextGuid = 0;
    test::StreamWriter writer;
    Guid network = 0;
    std::vector<Guid> layers;
    Guid workload = 0;
    Guid inference = 0;
    std::mt19937_64 random{1};
};

// Each writes one round of its oddity.
const std::map<QByteArray, void (*)(OddStream&, std::uint64_t)> Oddities{
    {"cycles",
     [](OddStream& stream, std::uint64_t round) {
         // A new layer every so often, and each round a connection back from the newest to one of the latest.
         if (round % 20 == 0)
             stream.layers.push_back(stream.writer.layer(stream.network, "a", {stream.layers.back()}));
         const Guid older =
             stream.layers[stream.layers.size() - 1 - round % std::min<std::size_t>(stream.layers.size(), 4)];
         stream.writer.retain(stream.layers.back(), older, "connection");
     }},
    {"one-guid",
     [](OddStream& stream, std::uint64_t round) {
         stream.nextGuid = 0;
         stream.writer.end(stream.writer.beginExecution(0, 0, round), round + 1);
     }},
    {"random-guids",
     [](OddStream& stream, std::uint64_t round) {
         stream.nextGuid = stream.random();
         stream.execute(round * 10, round * 10 + 5);
     }},
    {"ends-first", [](OddStream& stream, std::uint64_t round) { stream.execute(round * 10 + 5, round * 10); }},
    {"wrapping", [](OddStream& stream, std::uint64_t round) { stream.execute(round % 3 * 10, round % 3 * 10 + 5); }},
    {"never-ending",
     [](OddStream& stream, std::uint64_t round) {
         stream.writer.beginExecution(stream.inference, stream.workload, round);
     }},
    {"unresolved",
     [](OddStream& stream, std::uint64_t) { stream.writer.retain(stream.layers[0], stream.random(), "child"); }},
    {"networks",
     [](OddStream& stream, std::uint64_t round) {
         if (round % 500 == 0) {
             stream.network = stream.writer.typed("network");
             stream.workload = stream.writer.workload(stream.writer.layer(stream.network, "a"));
         }
         stream.inference = stream.writer.beginInference(stream.network, round * 10);
         stream.execute(round * 10 + 1, round * 10 + 5);
         stream.writer.end(stream.inference, round * 10 + 6);
     }},
};

} // namespace

void generateOddCapture(const QString& oddity, std::uint64_t rounds, const QString& path)
{
    OddStream stream(fileSink(path));
    const auto writeRound = Oddities.at(oddity.toLatin1());
    for (std::uint64_t round = 0; round < rounds; ++round)
        writeRound(stream, round);
    stream.writer.flush();
}

} // namespace nnscope::bench
