// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "decoder/records.h"
#include "model/formats/companion/companionfile.h"
#include "model/trace/trace.h"

#include <functional>
#include <stop_token>

namespace nnscope {

/// Called on the reading thread with the fraction done.
using ProgressHandler = std::function<void(double)>;

struct ReadingTerms {
    std::stop_token stop{}; ///< This and the next are for a reader that does its work in finish().
    ProgressHandler progress{};
    Purpose purpose = Purpose::Everything; ///< A reader of very large inputs passes it on to Trace::purpose.
};

/// Makes a Trace of the bytes of one input, through a TraceWriter. For one thread.
class Reader {
public:
    virtual ~Reader() = default;

    /// Comes before the first bytes.
    virtual void setTerms(const ReadingTerms& /*terms*/) { }

    /// Comes before the first bytes of a packed input. False if the reader has no use for its samples and gaps.
    virtual bool takeCompanion(const companion::Packed& /*packed*/) { return false; }

    /// The next bytes, cut anywhere. Make damage a problem of the trace. Catch LimitError and std::bad_alloc to
    /// keep what came before; otherwise they refuse the whole input.
    virtual void feed(decoder::Bytes bytes) = 0;

    /// Whether further bytes would be ignored.
    virtual bool hasStopped() const { return false; }

    /// What has been read, with whatever is missing named as a problem. Null if the input turns out not to be of its
    /// kind; throws Error if it is, but cannot be used. Only a reader that can follow is fed again afterwards.
    virtual std::shared_ptr<Trace> finish() = 0;

    /// What has been read, when reading is cancelled. One that can follow is also asked while more is expected.
    virtual std::shared_ptr<Trace> snapshot() { return finish(); }
};

/// One row of the table of readers.
struct Format {
    enum Match { No, Maybe, Yes };
    /// The one input of the first rank that a run has leads its join. The last three ranks have no times.
    /// Names are for the layers of another input, so they never lead, and the first problem of their trace says so.
    enum Rank { Recording, Profile, Graph, ModelFile, Names };

    QString name; ///< Such as `capture`.
    QString description; ///< Such as `an Arm NN capture`.
    QString howToGet; ///< A sentence, for whoever opened something else.
    QStringList suffixes; ///< For file dialogs, and to find one beside another file. Never to tell a file's kind.
    QString adds; ///< What it brings to a join, such as `the graph's connections`.
    Rank rank = Profile;
    bool canFollow = false; ///< A file that grows.
    bool isText = false; ///< Then match() and the reader get UTF-8, however the file was saved.

    /// Judges by the first 4 KiB. Every reader that says Maybe is fed, unless one says Yes, and one file may
    /// give several traces. For a look-alike it may throw Error with the rest of a sentence that begins with the
    /// file's name, such as `is empty.`
    Match (*match)(const QByteArray& beginning) = nullptr;

    /// For a format that is an archive itself: whether a member of this name, without its folder, shows it to be one.
    bool (*ownsMember)(const QString& name) = nullptr;

    /// For a file that is empty or that no reader knows, if its name alone says why: the rest of such a sentence.
    QString (*explainByName)(const QString& name, bool isEmpty) = nullptr;
    /// Patterns for the log of a run that failed. Each captures the words to show: the first of a line that ends a
    /// run, and the second of one that may say why, but that good runs have too.
    QString failure{};
    QString causeOfFailure{};
    /// The path is empty for standard input.
    std::unique_ptr<Reader> (*open)(const QString& path) = nullptr;

    /// For `nnscope dump`, if its records say more than its spans do: a reader that prints them, and whose trace has
    /// only problems.
    std::unique_ptr<Reader> (*openDump)(std::function<void(const QString&)> print) = nullptr;
};

} // namespace nnscope
