// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/formats.h"

#include "model/readers/armnn/dotfile.h"
#include "model/readers/armnn/formats.h"
#include "model/readers/litert/formats.h"
#include "model/readers/modelfiles/onnx.h"
#include "model/readers/modelfiles/tflite.h"
#include "model/readers/onnxruntime/profilefile.h"
#include "model/readers/onnxruntime/runtime.h"

using namespace Qt::StringLiterals;

namespace nnscope {

std::deque<Format>& formats()
{
    static std::deque<Format> table{
        armnn::captureFormat(),
        // This and the next try any text, which a certain match further down overrules. A delegate's log is for both.
        armnn::reportFormat(),
        litert::textFormat(),
        litert::protoFormat(),
        tflite::modelFormat(),
        onnx::modelFormat(onnxruntime::howToGetProfile()),
        onnxruntime::profileFormat(),
        armnn::dotFormat(),
    };
    return table;
}

QString formatFilter()
{
    QStringList patterns;
    for (const Format& format : formats()) {
        for (const QString& suffix : format.suffixes)
            patterns << u"*."_s + suffix;
    }
    patterns << u"*.gz *.tgz *.xz *.zst *.zip *.tar"_s;
    patterns.removeDuplicates();
    return u"All files (*);;Files that nnscope reads (%1)"_s.arg(patterns.join(u' '));
}

QString describeUnknownFormat()
{
    QStringList descriptions;
    QStringList advice;
    QStringList others;
    for (const Format& format : formats()) {
        (format.rank < Format::Graph ? descriptions : others) << format.description;
        advice << format.howToGet;
    }
    advice.removeAll(QString());
    advice.removeDuplicates();
    descriptions.removeDuplicates();
    return u"is neither %1. Nor is it %2. %3"_s.arg(descriptions.join(u" nor "), others.join(u" or "),
                                                    advice.join(u' '));
}

} // namespace nnscope
