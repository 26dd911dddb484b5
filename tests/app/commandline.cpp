// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/commandline.h"

#include "tests/support/noisyruns.h"

namespace nnscope::test {

CommandResult runLine(const QString& line, const QString& folder)
{
    QStringList arguments = line.split(u' ', Qt::SkipEmptyParts);
    for (QString& argument : arguments) {
        if (argument.startsWith(u'@'))
            argument = dataPath(argument.sliced(1));
        else if (argument.startsWith(u'~'))
            argument = noisyFolder(qPrintable(argument.sliced(1)));
        else if (argument.startsWith(u'>'))
            argument = folder + u'/' + argument.sliced(1);
    }
    return runNnscope(arguments);
}

} // namespace nnscope::test
