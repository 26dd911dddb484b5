// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/wholefile.h"

#include "model/base/error.h"
#include "model/formats/mappedfile.h"
#include "model/text/format.h"

#include <QFileInfo>
#include <QTemporaryFile>

#include <sys/mman.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

class WholeFileReader final : public Reader {
public:
    WholeFileReader(QString path, const QString& nameless, WholeFileParser parse)
        : m_path(std::move(path))
        , m_title(m_path.isEmpty() ? nameless : printable(QFileInfo(m_path).fileName()))
        , m_parse(std::move(parse))
    {
    }

    void setTerms(const ReadingTerms& terms) override { m_terms = terms; }

    void feed(decoder::Bytes bytes) override
    {
        const auto size = std::ssize(bytes);
        if (m_path.isEmpty()
            && (!(m_copy.isOpen() || m_copy.open())
                || m_copy.write(reinterpret_cast<const char*>(bytes.data()), size) != size || !m_copy.flush()))
            throw Error(u"%1 cannot be put in a temporary file: %2."_s.arg(m_title, m_copy.errorString()));
    }

    bool hasStopped() const override { return !m_path.isEmpty(); }

    std::shared_ptr<Trace> finish() override
    {
        QFile file(m_path.isEmpty() ? m_copy.fileName() : m_path);
        if (!file.open(QIODevice::ReadOnly))
            throw Error(u"%1 cannot be read: %2."_s.arg(m_title, file.errorString()));
        MappedFile mapped(file.handle());
        const decoder::Bytes bytes = mapped.next(file.size());
        if (bytes.empty())
            throw Error(u"%1 cannot be read: it cannot be mapped into memory."_s.arg(m_title));
        // Reading the few bytes between two sets of weights maps megabytes around them, which count as our memory.
        const auto letGo = [bytes, held = std::int64_t(0)](std::int64_t passed) mutable {
            constexpr std::int64_t MostHeld = 16 << 20;
            held += passed;
            if (held > MostHeld) {
                madvise(const_cast<std::byte*>(bytes.data()), bytes.size(), MADV_DONTNEED);
                held = 0;
            }
        };
        std::shared_ptr<Trace> trace;
        QString refusal;
        try {
            trace = m_parse({QFileInfo(m_path).fileName(), file, {bytes.data(), std::ssize(bytes)}, letGo, m_terms});
        } catch (const LimitError& error) {
            refusal = u"is too large. "_s + error.message();
        } catch (const Error& error) {
            refusal = error.message();
        }
        mapped.requireWhole(m_title);
        if (!refusal.isEmpty())
            throw Error(m_title + u' ' + refusal);
        return trace;
    }

    // The first bytes of such a file are of no use.
    std::shared_ptr<Trace> snapshot() override { return nullptr; }

private:
    QString m_path;
    QString m_title;
    WholeFileParser m_parse;
    ReadingTerms m_terms;
    QTemporaryFile m_copy;
};

} // namespace

std::unique_ptr<Reader> openWholeFile(const QString& path, const QString& nameless, WholeFileParser parse)
{
    return std::make_unique<WholeFileReader>(QFileInfo(path).isFile() ? path : QString(), nameless, std::move(parse));
}

} // namespace nnscope
