// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/inputfile.h"

namespace nnscope {

/// Gathers the inputs of one run, files and the members of archives alike, and joins them. Its calls throw Error.
class RunParts {
public:
    RunParts(std::stop_token stop, ProgressHandler progress, Purpose purpose);

    void read(InputFile& file);
    TracePtr joined();

private:
    struct Part {
        std::shared_ptr<Trace> trace;
        Format::Rank rank;
        bool isFromArchive;
        qsizetype file; ///< The same for parts of one file.
    };

    void readOne(InputFile& file);
    std::optional<Part> takeHost();
    void keepOnePartOfEachFile();
    std::shared_ptr<Trace> takeLeading();
    void describe(Trace& trace) const;
    void readArchive(InputFile& archive);
    /// Returns the companion files that came after their inputs.
    QStringList readMembers(InputFile& archive);
    static bool areOfTwoRuns(const Part& first, const Part& second);
    [[noreturn]] void refuseSecondRun() const;

    std::stop_token m_stop;
    ProgressHandler m_progress;
    Purpose m_purpose;
    std::vector<Part> m_parts;
    std::vector<Problem> m_problems;
    QStringList m_names; ///< Of all that was offered.
    QStringList m_archives;
};

} // namespace nnscope
