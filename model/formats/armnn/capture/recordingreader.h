// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/capturereader.h"
#include "model/formats/companion/companionreader.h"
#include "model/formats/reader.h"

namespace nnscope {

/// A CaptureReader that also takes in the capture's companion file, if it has one.
class RecordingReader final : public Reader {
public:
    /// `path` is that of the capture, whose bytes are to be fed.
    explicit RecordingReader(const QString& path);

    void setTerms(const ReadingTerms& terms) override { m_capture.setPurpose(terms.purpose); }
    bool takeCompanion(const companion::Packed& packed) override;
    void feed(decoder::Bytes bytes) override;
    bool hasStopped() const override { return m_capture.hasStopped(); }

    std::shared_ptr<Trace> snapshot() override { return completed(m_capture.snapshot(), false); }
    std::shared_ptr<Trace> finish() override { return completed(m_capture.finalSnapshot(), true); }

private:
    CompanionReader::Clock clock();
    std::shared_ptr<Trace> completed(std::shared_ptr<Trace> trace, bool atEnd);

    CaptureReader m_capture;
    CompanionReader m_companion;
    std::uint64_t m_fed = 0;
    std::vector<CaptureReader::Mark> m_marks; ///< One for each of the companion's gaps that has been reached.
};

} // namespace nnscope
