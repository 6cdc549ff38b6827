@echo off
rem Double-click to open the course.
setlocal
if not exist "%~dp0start.py" (
    echo This file needs the rest of its folder. If that is in a zip, choose Extract All first.
    goto failed
)
set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto found
set "PYTHON=python"
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if %errorlevel% equ 0 goto found
echo kidsgames needs Python 3.11 or later.
echo Install it from https://www.python.org/downloads/ and start again.
goto failed

:found
%PYTHON% "%~dp0start.py" --double-click %*
if %errorlevel% equ 0 exit /b 0

:failed
pause
exit /b 1
