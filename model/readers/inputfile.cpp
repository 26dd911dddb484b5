// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/inputfile.h"

#include "decoder/streamdecoder.h"

#include <QFileInfo>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

// Enough to take in the process id and the first timestamps, which tell one run from the next.
constexpr qint64 BeginningSize = 4096;

QString modelFileAdvice()
{
    return u"is a model, not a profile of one. Run it in Arm NN with profiling on, for instance with "
           "ExecuteNetwork -a --timeline-profiling -g -j run.bin, and open run.bin."_s;
}

QString whatItIsInstead(const QByteArray& beginning)
{
    if (beginning.isEmpty()) {
        return u"is empty. Arm NN writes a capture in blocks and finishes it at a clean exit, so the application may "
               "still be starting, or was killed early."_s;
    }
    if (beginning.startsWith(QByteArrayView("\0\0\1\0\0\0\0\0", 8))) {
        return u"is the runtime's incoming capture file, which holds only the commands sent to it. Open the outgoing "
               "capture file instead (-j, or m_OutgoingCaptureFile)."_s;
    }
    if (beginning.mid(4, 4) == "TFL3")
        return modelFileAdvice();
    if (beginning.startsWith("\x1f\x8b") || beginning.startsWith("PK\3\4"))
        return u"is compressed. Unpack it first."_s;
    if (beginning.size() < qsizetype(decoder::StreamSignatureSize) && beginning.startsWith('\0'))
        return u"is cut short before the end of its first packet's header."_s;
    return {};
}

} // namespace

InputFile::InputFile(const QString& path)
    : m_file(path == u"-" ? QString() : QFileInfo(path).absoluteFilePath())
    , m_name(path == u"-" ? u"Standard input"_s : path)
    , m_buffer(std::make_unique<Chunk>())
{
    if (path != u"-" && !m_file.exists())
        throw Error(u"%1 does not exist: no such file."_s.arg(m_name));
    if (QFileInfo(m_file).isDir())
        throw Error(u"%1 is a folder. Name the capture or report in it."_s.arg(m_name));
    const QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(path == u"-" ? m_file.open(STDIN_FILENO, mode) : m_file.open(mode)))
        throw Error(u"%1 cannot be opened: %2."_s.arg(m_name, m_file.errorString()));

    m_beginning = m_file.peek(BeginningSize);
    m_isCapture = decoder::startsStream(std::as_bytes(std::span(m_beginning.constData(), m_beginning.size())));
    if (const QString instead = m_isCapture ? QString() : whatItIsInstead(m_beginning); !instead.isEmpty())
        throw Error(m_name + u' ' + instead);
}

decoder::Bytes InputFile::read()
{
    const qint64 count = m_file.read(m_buffer->bytes.data(), std::ssize(m_buffer->bytes));
    if (count < 0 && m_file.error() != QFile::NoError)
        throw Error(u"%1 cannot be read: %2."_s.arg(m_name, m_file.errorString()));
    return std::as_bytes(std::span(m_buffer->bytes).first(static_cast<std::size_t>(std::max<qint64>(count, 0))));
}

double InputFile::fractionRead() const
{
    const qint64 size = m_file.isSequential() ? 0 : m_file.size();
    return size > 0 ? std::min(1.0, static_cast<double>(m_file.pos()) / static_cast<double>(size)) : 0;
}

bool InputFile::wasRewritten() const
{
    QFile now(m_file.fileName());
    return now.open(QIODevice::ReadOnly) && (now.size() < m_file.pos() || now.read(m_beginning.size()) != m_beginning);
}

Error InputFile::unknownKind() const
{
    // These formats have no signature to tell them by.
    static const QStringList modelSuffixes{u"onnx"_s, u"pb"_s, u"armnn"_s, u"caffemodel"_s, u"prototxt"_s, u"tflite"_s};
    if (modelSuffixes.contains(QFileInfo(m_file).suffix().toLower()))
        return Error(m_name + u' ' + modelFileAdvice());
    return Error(u"%1 is neither an Arm NN capture nor holds a profiler report. ExecuteNetwork writes a capture with "
                 "-a --timeline-profiling -g -j FILE, and prints a report with -e."_s.arg(m_name));
}

} // namespace nnscope
