// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "tests/support/flatwriter.h"

#include <QStringList>

#include <functional>

namespace nnscope::test {

/// Writes an ETDump as the runtime does. Times are in ticks, and each instruction begins where the last one ended.
class DumpWriter {
public:
    struct Step {
        QByteArray name;
        std::int64_t length = 20'000;
    };

    std::int64_t now = 1'000'000;
    int instruction = 0; ///< The next one's.

    /// An empty name gives one that records only the outer event.
    void kernel(const QByteArray& name, std::int64_t length = 100'000);
    /// Its steps are laid end to end from its start, whether they fit or not.
    void call(const std::vector<Step>& steps, std::int64_t length = 1'000'000);
    void event(const QByteArray& name, std::int64_t start, std::int64_t end, const QByteArray& step = {});
    void endInference();
    /// As after a failure.
    void endBlock();

    qint64 size() const { return m_writer.size(); }
    QByteArray bytes();

    static QByteArray of(const std::function<void(DumpWriter&)>& inference, int inferences = 6);

private:
    FlatWriter m_writer;
    FlatWriter::Parts m_events;
    FlatWriter::Parts m_blocks;
    std::int64_t m_start = -1;
};

/// Writes a .pte. Calls return the index of the value that they add.
class ProgramWriter {
public:
    using Sizes = std::vector<int>;
    enum NodeSort { Add = 1, FullyConnected, Sigmoid = 4, Clamp = 6, Conv2d, Convert = 18, Deconvolution = 39 };

    /// One of a chain in a partition of XNNPACK.
    struct Node {
        int sort = Clamp;
        Sizes output{1, 8};
        int type = 1; ///< Of the output, as XNNPACK numbers them. 9 is quantised anew for each inference.
        FlatWriter::Numbers fields{};
    };

    int tensor(const Sizes& sizes, bool isDynamic = false);
    int input(const Sizes& sizes, bool isDynamic = false);
    int constant(const Sizes& sizes);
    int integer(std::int64_t number);
    int truth(bool isTrue);
    int integers(const std::vector<std::int64_t>& numbers);
    /// The result is the last argument twice.
    int kernel(const QByteArray& name, std::vector<int> arguments, int result);
    void delegate(const QByteArray& id, const QByteArray& blob, const std::vector<int>& arguments);
    int xnnpack(int input, const Sizes& sizes, const std::vector<Node>& nodes);
    void jump(int to);
    void endMethod(const QByteArray& name, int output);

    QByteArray bytes();

private:
    int addValue(int sort, FlatWriter::Part content);
    void addInstruction(int sort, FlatWriter::Part content);

    struct Method {
        FlatWriter::Parts values;
        FlatWriter::Parts instructions;
        FlatWriter::Parts kernels;
        FlatWriter::Parts delegates;
        std::vector<int> inputs;
    };

    FlatWriter m_writer;
    Method m_method;
    FlatWriter::Parts m_methods;
    FlatWriter::Parts m_blobs;
    int m_constants = 0;
};

/// The three files of one of the real runs, or those of them that have these suffixes.
QStringList executorchFiles(const QString& stem,
                            const QStringList& suffixes = {QStringLiteral("etdp"), QStringLiteral("pte"),
                                                           QStringLiteral("etrecord")});

} // namespace nnscope::test
