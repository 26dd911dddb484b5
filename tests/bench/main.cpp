// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/jobs/task.h"
#include "tests/bench/bench.h"
#include "views/common/theme.h"

#include <QApplication>

using namespace nnscope::bench;

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    nnscope::Theme::apply(nnscope::Theme::light());
    nnscope::preparePoolForWindow();
    const QStringList arguments = QApplication::arguments();
    const QString command = arguments.value(1);
    if (command == u"generate")
        generateCapture(arguments.value(2), arguments.value(3).toLongLong(), arguments.value(4).toInt(),
                        arguments.value(5));
    else if (command == u"odd")
        generateOddCapture(arguments.value(2), arguments.value(3).toULongLong(), arguments.value(4));
    else if (command == u"networks")
        generateNetworks(arguments.value(2).toInt(), arguments.value(3));
    else if (command == u"report")
        generateReport(arguments.value(2));
    else if (command == u"onnxruntime")
        generateOnnxProfile(arguments.value(2));
    else if (command == u"etdump")
        generateEtDump(arguments.value(2).toLongLong(), arguments.value(3));
    else if (command == u"model")
        generateModel(arguments.value(2));
    else if (command == u"window")
        measureWindow(arguments.value(2));
    else if (command == u"start")
        measureStart(arguments.sliced(2));
    else if (command == u"exports")
        measureExports(arguments.value(2));
    else if (command == u"graph")
        measureFirstPicture(arguments.value(2).toInt(), arguments.value(3));
    else if (command == u"frames")
        measureFrames(arguments.value(2), arguments.value(3));
    else
        qFatal("Run tests/bench/run instead.");
    return 0;
}
